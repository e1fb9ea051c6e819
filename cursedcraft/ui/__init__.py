"""Screens, menus and the HUD. They paint cells and pictures, and never see a renderer."""
