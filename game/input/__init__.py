"""Devices in, button masks and menu moves out."""
