package dev.facespace.gallery;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Internal;

/** A gallery has no such person or face. */
public final class NotFoundException extends FacespaceException {
  private static final long serialVersionUID = 1L;

  public NotFoundException(String message) {
    super(message);
  }

  @Internal
  public NotFoundException(String message, Hint hint) {
    super(message, hint);
  }
}
