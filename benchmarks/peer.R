# Time R's class package on data that speed.py wrote. Each line of input asks for one timing.
library(class)
arguments <- commandArgs(trailingOnly = TRUE)
sizes <- as.integer(arguments[-1])
Q <- sizes[1]; R <- sizes[2]; S1 <- sizes[3]
table <- matrix(readBin(arguments[1], "double", Q * (R + 1)), Q)
x <- table[, 1:R]
classes <- factor(table[, R + 1])
requests <- file("stdin", "r")
while (length(line <- readLines(requests, 1))) {
  codebook <- list(x = x[1:S1, ], cl = classes[1:S1])
  start <- Sys.time()
  for (epoch in seq_len(as.integer(line))) {
    codebook <- lvq1(x, classes, codebook, niter = Q, alpha = 0.01)
    lvqtest(codebook, x)
  }
  cat(as.numeric(Sys.time() - start, units = "secs"), "\n")
  flush(stdout())
}
