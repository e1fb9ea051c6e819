"""Every speed figure of the project. `python -m benchmarks` prints them beside their targets."""
