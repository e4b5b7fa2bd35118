package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.Parallel;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NewFace;
import dev.facespace.gallery.Sighting;
import dev.facespace.gallery.Sightings;
import dev.facespace.image.Image;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps a gallery's enrolled faces in step with the names in its album. Thread-safe. */
final class Naming {
  /** A face that is read again is this similar to what was stored, unless its photo changed. */
  private static final double UNCHANGED = 0.99;

  private final Gallery gallery;
  private final Sightings index;

  Naming(Gallery gallery) {
    this.gallery = gallery;
    this.index = gallery.sightings();
  }

  /**
   * Names faces, which come with the most typical first, and enrols the best.
   *
   * @param group the group that they make up, or 0
   */
  Enrolled name(List<Sighting> faces, int group, String name) {
    Recipe recipe = gallery.recipe();
    List<Sighting> best = BestFaces.among(faces, index);
    List<NewFace> read =
        Parallel.map(best, face -> new NewFace(name, reread(recipe, face), face.file().toString()));
    Enrolled enrolled = gallery.enroll(read);
    index.corrections().name(faces.stream().map(Sighting::id).toList(), group, name);
    withdraw(faces);
    Map<Long, String> digests = new HashMap<>();
    for (int i = 0; i < best.size(); i++) {
      digests.put(best.get(i).id(), read.get(i).specimen().appearance().digest());
    }
    index.corrections().enrolled(name, digests);
    return enrolled;
  }

  /**
   * Removes the enrolled faces that a correction has disowned. A person who is left with none gets
   * the best of their remaining faces.
   *
   * @param corrected the faces as they were before it
   */
  void withdraw(List<Sighting> corrected) {
    List<Long> wrong = index.corrections().wronglyEnrolled();
    if (wrong.isEmpty()) {
      return;
    }
    gallery.remove(wrong);
    for (String name : corrected.stream().flatMap(f -> f.name().stream()).distinct().toList()) {
      List<Sighting> rest = index.named(name);
      if (!rest.isEmpty() && !isEnrolled(name)) {
        name(rest, 0, name);
      }
    }
  }

  boolean isEnrolled(String name) {
    return gallery.people().stream().anyMatch(person -> person.name().equals(name));
  }

  private Specimen reread(Recipe recipe, Sighting face) {
    Specimen now = recipe.specimen(Image.read(face.file()), face.face());
    Matrix signature = recipe.likeness().signatures(List.of(now.appearance()));
    if (index.signatures(List.of(face.id())).timesTransposed(signature).get(0, 0) < UNCHANGED) {
      throw new FacespaceException(
          face.file() + " has changed since it was read. Update the album with 'cluster' first.");
    }
    return now;
  }
}
