"""GameBots2004, the text protocol of Unreal Tournament 2004 bots: a client and a server."""
