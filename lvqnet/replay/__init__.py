"""Checking a network against MATLAB by training it again."""
