package dev.facespace;

import dev.facespace.internal.Hint;
import dev.facespace.internal.Internal;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A fault in what the user gave: a file, a setting or a request. Its message names the thing, the
 * cause and the remedy, and is fit to show as it is.
 */
public class FacespaceException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final @Nullable Hint hint;

  public FacespaceException(String message) {
    this(message, null, null);
  }

  public FacespaceException(String message, Throwable cause) {
    this(message, cause, null);
  }

  @Internal
  public FacespaceException(String message, Hint hint) {
    this(message, null, hint);
  }

  @Internal
  public FacespaceException(String message, @Nullable Throwable cause, @Nullable Hint hint) {
    super(message, cause);
    this.hint = hint;
  }

  @Internal
  public Optional<Hint> hint() {
    return Optional.ofNullable(hint);
  }

  /** Says in plain words why a file or folder could not be read. */
  public static FacespaceException reading(Path file, IOException cause) {
    if (cause instanceof NoSuchFileException) {
      return new FacespaceException(file + " does not exist. Check the path.", cause);
    }
    return new FacespaceException(file + " cannot be read: " + explain(cause), cause);
  }

  /** Says in plain words why a file or folder could not be written. */
  public static FacespaceException writing(Path file, IOException cause) {
    return new FacespaceException(file + " cannot be written: " + explain(cause), cause);
  }

  private static String explain(IOException cause) {
    if (cause instanceof AccessDeniedException) {
      return "permission is denied. Change its permissions, or choose another place.";
    }
    if (cause instanceof NoSuchFileException) {
      return "its folder does not exist. Create the folder, or choose another place.";
    }
    if (cause instanceof FileAlreadyExistsException) {
      return "a file is in the way. Choose another name.";
    }
    String reason = cause instanceof FileSystemException e ? e.getReason() : cause.getMessage();
    return (reason == null ? cause.getClass().getSimpleName() : reason)
        + ". Check the path and the disk.";
  }
}
