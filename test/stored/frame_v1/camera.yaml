image_width: 160
image_height: 120
camera_matrix:
  rows: 3
  cols: 3
  data: [260.0, 0.0, 79.5, 0.0, 260.0, 59.5, 0.0, 0.0, 1.0]
distortion_model: plumb_bob
distortion_coefficients:
  rows: 1
  cols: 5
  data: [0.0, 0.0, 0.0, 0.0, 0.0]
