"""Slash commands and buttons: parse, call a service, show a screen."""
