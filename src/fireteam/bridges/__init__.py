"""Bridges to other programs: GameBots clients and servers, ViZDoom, and FIPA-ACL agents."""
