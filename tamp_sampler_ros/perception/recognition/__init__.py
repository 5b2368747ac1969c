"""Categories by sight: a pretrained image model compares objects with examples and words."""
