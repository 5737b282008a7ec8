"""Styles and overlays."""
