package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Internal;

/** A picture that had to show a face shows none. */
public final class NoFaceException extends FacespaceException {
  private static final long serialVersionUID = 1L;

  /** The source is what to call the picture. */
  @Internal
  public NoFaceException(String source) {
    super(
        source + " shows no face. If it is already a cropped face, take it as aligned.",
        Hint.TAKE_AS_ALIGNED);
  }
}
