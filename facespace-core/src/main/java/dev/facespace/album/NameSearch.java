package dev.facespace.album;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.Parallel;
import dev.facespace.internal.store.AlbumFiles.PhotoFile;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.store.AlbumSnapshot.Entry;
import dev.facespace.internal.store.Tables;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Model;
import dev.facespace.recipe.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds the faces outside a person's group to which {@link Gallery#identify} gives their name.
 * Grouping is stricter than that, since one wrong face draws others after it.
 *
 * <p>The model needs more of a face than its signature, so photos are read again: the likeliest
 * first, and only until a run of them has given nothing.
 */
final class NameSearch {
  /** A face or group is worth asking about if no more strangers than this come as close. */
  private static final double PLAUSIBLE = 0.1;

  /** A face this close is worth it even though the rest of its group is somebody else. */
  private static final double STRIKING = 1e-4;

  private static final int RUN = 16;

  private record Probe(long face, List<PhotoFile> files) {}

  private NameSearch() {}

  /**
   * The faces to ask about, the likeliest first: one of each photo in which the person is not found
   * already, and none that the user has ruled out.
   */
  static List<Long> candidates(Tables tables, int person, Set<Long> found) {
    AlbumSnapshot snapshot = AlbumSnapshot.of(tables);
    Likeness likeness = snapshot.likeness(tables);
    Matrix own =
        likeness.signatures(tables.enrolments().appearances(tables.enrolments().of(person)));
    List<Entry> faces = snapshot.faces();
    if (own.rows() == 0 || faces.isEmpty()) {
      return List.of();
    }
    double[] chances =
        likeness.index(own, new int[own.rows()]).nearest(snapshot.signatures(), 1).stream()
            .mapToDouble(near -> likeness.strangerChance(1 - near.get(0).distance(), own.rows()))
            .toArray();
    Map<Integer, Integer> votes = new HashMap<>();
    for (int i = 0; i < chances.length; i++) {
      votes.merge(faces.get(i).group(), chances[i] <= PLAUSIBLE ? 1 : -1, Integer::sum);
    }
    votes.replaceAll(
        (group, lead) ->
            snapshot.named().contains(tables.groups().label(group).owner()) ? -1 : lead);
    votes.remove(0);
    Set<Long> photos = new HashSet<>();
    faces.stream().filter(face -> found.contains(face.id())).forEach(f -> photos.add(f.photo()));
    return IntStream.range(0, chances.length)
        .filter(
            i ->
                chances[i]
                    <= (votes.getOrDefault(faces.get(i).group(), 0) < 0 ? STRIKING : PLAUSIBLE))
        .boxed()
        .sorted(Comparator.comparingDouble(i -> chances[i]))
        .map(faces::get)
        .filter(
            face -> !face.refused().contains(person) && !snapshot.named().contains(face.person()))
        .filter(face -> photos.add(face.photo()))
        .map(Entry::id)
        .toList();
  }

  /** Those of the candidates that get the name. */
  static List<Long> among(List<Long> candidates, String name, Gallery gallery, Query query) {
    List<Long> named = new ArrayList<>();
    for (int from = 0, before = -1;
        from < candidates.size() && named.size() > before;
        from += RUN) {
      before = named.size();
      List<Long> run = candidates.subList(from, Math.min(from + RUN, candidates.size()));
      Model model = gallery.model();
      Parallel.<Probe, Optional<Long>>stream(
          gallery
              .store()
              .read(t -> run.stream().map(id -> new Probe(id, t.files().showing(id))).toList()),
          probe -> Optional.of(probe.face()).filter(id -> getsName(probe, name, model, query)),
          face -> face.ifPresent(named::add));
    }
    return named;
  }

  private static boolean getsName(Probe probe, String name, Model model, Query query) {
    for (PhotoFile file : probe.files()) {
      Optional<Boolean> answer =
          file.read()
              .map(picture -> model.identify(file.specimens(model.recipe(), picture), query))
              .map(found -> found.get(0).name().equals(Optional.of(name)));
      if (answer.isPresent()) {
        return answer.get();
      }
    }
    return false;
  }
}
