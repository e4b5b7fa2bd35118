package dev.facespace.internal.store;

import dev.facespace.FacespaceException;
import java.nio.file.Path;

/** A gallery was asked for its model while it holds nobody. */
public final class NobodyEnrolledException extends FacespaceException {
  private static final long serialVersionUID = 1L;

  NobodyEnrolledException(Path gallery) {
    super(gallery + " holds nobody yet. Enrol somebody first.");
  }
}
