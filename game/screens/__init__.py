"""Menus and the playing screen: where devices, the engine and the view meet."""
