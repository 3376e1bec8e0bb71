"""The MI-CNN: network, loss, training and saved models."""
