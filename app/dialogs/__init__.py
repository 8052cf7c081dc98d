"""Dialogs. Each ends by handing over a choice or a command."""
