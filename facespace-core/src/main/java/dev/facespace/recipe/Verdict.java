package dev.facespace.recipe;

import dev.facespace.internal.Text;

/** What a face was taken for. */
public enum Verdict {
  /** Close enough to somebody's enrolled faces to get their name. */
  KNOWN,
  /** A stranger could score as high. */
  UNKNOWN,
  /** Too far from face space. */
  NOT_A_FACE;

  @Override
  public String toString() {
    return Text.key(this);
  }
}
