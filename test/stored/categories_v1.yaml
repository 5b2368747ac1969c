version: 1
examples_model: facebook/dinov2-small
min_similarity: 0.55
words_model: google/siglip-base-patch16-224
min_probability: 0.02
words:
  banana: [banana]
  pen: [ballpoint pen, marker pen]
