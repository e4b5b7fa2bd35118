package dev.facespace.internal.linalg;

/** The type of a block's values. */
enum Element {
  BYTE(1),
  INT(4),
  FLOAT(4),
  DOUBLE(8);

  final int bytes;

  Element(int bytes) {
    this.bytes = bytes;
  }
}
