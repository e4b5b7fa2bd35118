package dev.facespace.data;

import dev.facespace.FacespaceException;
import dev.facespace.internal.files.FolderContents;
import java.nio.file.Path;
import java.util.List;

/** Finds the pictures in folders as people keep them. */
public final class Pictures {

  private Pictures() {}

  /**
   * The file itself, whatever it is, or every picture in the folder and below it, sorted by name.
   *
   * <p>A picture is a file that starts like one or is named like one, so a damaged {@code x.jpg} is
   * listed, to be reported when it is read. So is a subfolder that cannot be opened. Hidden files,
   * bins and caches are passed over. Links are followed, and no folder is entered twice.
   *
   * @throws FacespaceException if the path does not exist, or the folder cannot be opened
   */
  public static List<Path> find(Path fileOrFolder) {
    return List.copyOf(FolderContents.of(fileOrFolder).pictures());
  }
}
