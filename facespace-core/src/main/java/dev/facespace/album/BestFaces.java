package dev.facespace.album;

import dev.facespace.FacespaceException;
import dev.facespace.detect.Face;
import dev.facespace.gallery.Enrolled;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Image;
import dev.facespace.internal.Hint;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.model.Origin;
import dev.facespace.internal.store.AlbumFiles.PhotoFile;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.StoredSpecimen;
import dev.facespace.internal.store.Tables;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Recipe;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Enrols the faces of a group that are worth it: typical, clear, and unlike each other. */
final class BestFaces {

  /**
   * Faces enrolled for a name: enough for a few poses and lights, and each costs reading a photo.
   */
  static final int MOST = 8;

  /** The least typical faces of a group are the likeliest to be somebody else's. */
  private static final double TYPICAL_SHARE = 0.75;

  /** More pixels across than this add nothing: a network sees a face at about this size. */
  private static final double AMPLE_SIDE = 100;

  /**
   * The clearest faces among which varied ones are chosen. It bounds a matrix of all their pairs.
   */
  private static final int MOST_COMPARED = 200;

  private record Candidate(long id, PhotoFile file, double clarity, Matrix signature) {}

  private final Tables tables;

  BestFaces(Tables tables) {
    this.tables = tables;
  }

  /**
   * The same as {@link #enrol}, for somebody who has just been named.
   *
   * @throws FacespaceException if that leaves them without an enrolled face
   */
  Enrolled enrolOrRefuse(List<Sighting> faces, int person) {
    Enrolled enrolled = enrol(faces);
    if (tables.enrolments().of(person).isEmpty()) {
      throw new FacespaceException(
          faces.get(0).file() + " has changed or gone since it was read. Update the album first.",
          Hint.UPDATE_ALBUM);
    }
    return enrolled;
  }

  /** Takes faces with the most typical first, and passes over photos that have changed or gone. */
  Enrolled enrol(List<Sighting> faces) {
    List<Candidate> best = best(candidates(faces));
    List<Candidate> fresh =
        best.stream().filter(face -> tables.enrolments().ofFace(face.id()).isEmpty()).toList();
    Recipe recipe = tables.recipe();
    List<Optional<StoredSpecimen>> read = Parallel.map(fresh, face -> describe(recipe, face));
    int added = 0;
    for (int i = 0; i < fresh.size(); i++) {
      if (read.get(i).isPresent()) {
        String file = fresh.get(i).file().file().toString();
        var source = new Enrolments.Provenance(file, Optional.empty(), "");
        tables.enrolments().add(fresh.get(i).id(), read.get(i).orElseThrow(), source);
        added++;
      }
    }
    List<Long> rows = best.stream().map(Candidate::id).toList();
    return new Enrolled(added, best.size() - fresh.size(), 0, Enrolled.entries(tables, rows));
  }

  private List<Candidate> candidates(List<Sighting> faces) {
    List<Candidate> candidates = new ArrayList<>();
    for (Sighting face : Group.distinct(faces)) {
      Optional<Matrix> signature = tables.faces().signature(face.id());
      Optional<PhotoFile> file =
          tables.files().showing(face.id()).stream().filter(PhotoFile::seemsUnchanged).findFirst();
      if (signature.isPresent() && file.isPresent()) {
        candidates.add(new Candidate(face.id(), file.get(), clarity(face.face()), signature.get()));
      }
    }
    return candidates;
  }

  /** How much a face shows, up to 1. */
  static double clarity(Face face) {
    return face.confidence() * Math.min(1, face.side() / AMPLE_SIDE);
  }

  private List<Candidate> best(List<Candidate> faces) {
    long typical = (long) Math.ceil(TYPICAL_SHARE * faces.size());
    List<Candidate> good =
        faces.stream()
            .limit(typical)
            .sorted(Comparator.comparingDouble(face -> -face.clarity()))
            .limit(Math.min(MOST_COMPARED, Math.max(2 * MOST, typical / 2)))
            .toList();
    if (good.size() <= MOST) {
      return good;
    }
    Matrix signatures = Matrix.stack(good.stream().map(Candidate::signature).toList());
    Matrix similarities = tables.recipe().likeness().similarities(signatures, signatures);
    List<Integer> chosen = new ArrayList<>(List.of(0));
    Comparator<Integer> byLikenessToChosen =
        Comparator.comparingDouble(
            i -> chosen.stream().mapToDouble(j -> similarities.get(i, j)).max().orElseThrow());
    while (chosen.size() < MOST) {
      chosen.add(IntStream.range(0, good.size()).boxed().min(byLikenessToChosen).orElseThrow());
    }
    return chosen.stream().distinct().map(good::get).toList();
  }

  private static Optional<StoredSpecimen> describe(Recipe recipe, Candidate face) {
    Optional<Image> photo = face.file().read();
    return photo
        .map(picture -> Origin.attach(picture, face.file().specimens(recipe, picture)).get(0))
        .map(StoredSpecimen::of);
  }
}
