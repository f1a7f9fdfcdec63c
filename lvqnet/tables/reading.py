"""Moved to `lvqnet.tablefiles.reading`."""

from ..tablefiles.reading import read_table as read_table
