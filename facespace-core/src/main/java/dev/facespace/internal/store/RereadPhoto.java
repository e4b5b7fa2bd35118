package dev.facespace.internal.store;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.facespace.Progress;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.internal.store.AlbumFiles.PhotoFile;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * An album's photo that was read again, and described at its stored faces without searching it.
 *
 * @param signatures by the faces' numbers
 */
public record RereadPhoto(
    long photo, PerceptualHash hash, Size size, Map<Long, Matrix> signatures) {
  /**
   * Reads one file of each photo or video's frame, on all cores.
   *
   * @return the number of photos of which no file could be read as the scan saw it
   */
  public static int each(
      List<PhotoFile> files, Recipe recipe, Progress progress, Consumer<RereadPhoto> sink) {
    Function<PhotoFile, Object> frame = file -> List.of(file.photo(), file.seconds());
    Collection<List<PhotoFile>> photos =
        files.stream().collect(groupingBy(frame, LinkedHashMap::new, toList())).values();
    AtomicInteger done = new AtomicInteger();
    AtomicInteger unread = new AtomicInteger();
    Parallel.stream(
        photos,
        copies -> PhotoFile.firstRead(copies, (file, picture) -> of(file, picture, recipe)),
        photo -> {
          photo.ifPresentOrElse(sink, unread::incrementAndGet);
          progress.report("Reading photos again", done.incrementAndGet(), photos.size());
        });
    return unread.get();
  }

  private static RereadPhoto of(PhotoFile file, Image picture, Recipe recipe) {
    List<Specimen> faces = file.specimens(recipe, picture);
    Matrix rows = recipe.likeness().signatures(faces.stream().map(Specimen::appearance).toList());
    Map<Long, Matrix> signatures = new HashMap<>();
    for (long face : file.faces().keySet()) {
      signatures.put(face, rows.rows(signatures.size(), signatures.size() + 1));
    }
    return new RereadPhoto(file.photo(), PerceptualHash.of(picture), picture.size(), signatures);
  }

  /** Stores the signatures, and the hash if the photo has none. */
  public void store(Tables tables) {
    tables.photos().setHash(photo, hash, size);
    signatures.forEach(tables.faces()::setSignature);
    tables.groups().markRedrawn();
  }
}
