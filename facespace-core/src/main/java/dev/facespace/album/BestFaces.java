package dev.facespace.album;

import dev.facespace.gallery.Sighting;
import dev.facespace.gallery.Sightings;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Chooses the faces of a group that are worth enrolling: typical, clear, and unlike each other. */
final class BestFaces {
  static final int MOST = 8;

  /** The least typical faces of a group are the likeliest to be somebody else's. */
  private static final double TYPICAL_SHARE = 0.75;

  /** More pixels across than this add nothing to a face. */
  private static final double AMPLE_WIDTH = 100;

  private static final int MOST_COMPARED = 200;

  private BestFaces() {}

  /** The best of a group's faces, which come with the most typical first. */
  static List<Sighting> among(List<Sighting> faces, Sightings index) {
    long typical = (long) Math.ceil(TYPICAL_SHARE * faces.size());
    List<Sighting> good =
        faces.stream()
            .limit(typical)
            .sorted(Comparator.comparingDouble(face -> -clarity(face)))
            .limit(Math.min(MOST_COMPARED, Math.max(2 * MOST, typical / 2)))
            .toList();
    if (good.size() <= MOST) {
      return good;
    }
    Matrix signatures = index.signatures(good.stream().map(Sighting::id).toList());
    Matrix similarities = signatures.timesTransposed(signatures);
    List<Integer> chosen = new ArrayList<>(List.of(0));
    Comparator<Integer> byLikenessToChosen =
        Comparator.comparingDouble(
            i -> chosen.stream().mapToDouble(j -> similarities.get(i, j)).max().orElseThrow());
    while (chosen.size() < MOST) {
      chosen.add(IntStream.range(0, good.size()).boxed().min(byLikenessToChosen).orElseThrow());
    }
    return chosen.stream().distinct().map(good::get).toList();
  }

  private static double clarity(Sighting face) {
    return face.face().confidence() * Math.min(AMPLE_WIDTH, face.face().box().width());
  }
}
