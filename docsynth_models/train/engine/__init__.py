"""What a training step runs on: losses, Muon, CUDA graphs, process groups and the machine's resources."""
