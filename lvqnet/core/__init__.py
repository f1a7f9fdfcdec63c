"""LVQ as a textbook gives it, on NumPy alone. This is the code that a small job runs.

Read it in this order: distance, layers, rules, loop. It trusts its arrays: the toolbox checks them.
"""
