"""Reading and writing the files that MATLAB uses."""
