"""Files of tables: opening them, and writing them again with the network's answers.

`formats` opens a file as numbered rows, with `text` and `workbooks`. `layout` finds the header
among the first rows. `file_table` then gives the raw columns that `lvqnet.tables` codes: from
pandas where numbers are spelled the usual way, else row by row. `reading` holds `read_table`.
"""
