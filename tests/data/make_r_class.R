# Record what R's class package does on iris: Rscript make_r_class.R > r_class.json
library(class)
x <- as.matrix(iris[, 1:4])
start <- c(1, 2, 51, 52, 53, 101, 102, 103)
codebook <- list(x = x[start, ] + outer(1:8, 1:4, function(k, r) sin(k * r) / 10), cl = iris$Species[start])
updates <- 450

list_of <- function(items) paste0("[", paste(items, collapse = ", "), "]")
rows <- function(m) list_of(apply(m, 1, function(row) list_of(sprintf("%.17g", row))))
# Each function draws its sample order with this same call, so one seed gives all the same order.
seeded <- function(call) { set.seed(1); call }
fields <- c(
  produced_by = sprintf('"%s, package class %s"', R.version.string, packageVersion("class")),
  start = rows(codebook$x),
  classes = list_of(as.integer(codebook$cl)),
  order_from_1 = list_of(seeded(sample(nrow(x), updates, TRUE))),
  olvq1 = rows(seeded(olvq1(x, iris$Species, codebook, updates, alpha = 0.3))$x),
  lvq2 = rows(seeded(lvq2(x, iris$Species, codebook, updates, alpha = 0.03, win = 0.3))$x),
  lvq3 = rows(seeded(lvq3(x, iris$Species, codebook, updates, 0.03, win = 0.3, epsilon = 0.1))$x)
)
cat("{\n", paste0(' "', names(fields), '": ', fields, collapse = ",\n"), "\n}\n", sep = "")
