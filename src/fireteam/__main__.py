from fireteam.cli.app import main

main()
