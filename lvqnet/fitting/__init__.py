"""Recipes that choose settings from the data."""
