package dev.facespace.gallery;

import dev.facespace.FacespaceException;

/** A gallery has no such person or face. */
public final class NotFoundException extends FacespaceException {
  private static final long serialVersionUID = 1L;

  public NotFoundException(String message) {
    super(message);
  }
}
