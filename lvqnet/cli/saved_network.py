"""Moved to `inputs`."""

from .inputs import add_network_arguments as add_network_arguments
