"""From a table's raw columns to a network's inputs and classes.

A file, a DataFrame and a dict all become a `RawTable` (`raw`), whose `cells` hold numbers, gaps or
text. A training table decides its own coding (`learning`), and a later table takes the network's
(`matching`). Both number the classes with `labels`, and build P with `coding`.
"""
