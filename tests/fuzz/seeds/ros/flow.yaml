{image: "a b.png", resolution: 1e-1, origin: [1, -2, 3.14], negate: true,
 occupied_thresh: 0.65, free_thresh: 0.25, mode: scale}
