"""The mathematics: losses, kernels and solvers. Nothing here draws."""
