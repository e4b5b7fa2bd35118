package dev.facespace.image;

/** What a warp shows beyond the picture's edges. */
public enum Border {
  BLACK,
  /** The nearest pixel of the edge. */
  REPLICATE
}
