"""Training the learned samplers. Only this part needs PyTorch."""
