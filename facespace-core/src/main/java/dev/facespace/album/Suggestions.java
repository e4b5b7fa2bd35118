package dev.facespace.album;

import dev.facespace.detect.Face;
import dev.facespace.gallery.Sighting;
import dev.facespace.image.Point;
import dev.facespace.internal.store.AlbumSnapshot;
import dev.facespace.internal.threshold.Impostors;
import dev.facespace.internal.threshold.TemplateIndex;
import dev.facespace.linalg.Matrix;
import dev.facespace.match.Neighbor;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the groups and faces without a name that may be somebody else in the album, and orders the
 * questions by how many faces each is expected to settle.
 *
 * <p>Similarity alone is a poor order. A clear face that is only fairly like a person is somebody
 * else, while a profile that is as like them probably is them. So the odds of a yes are a
 * likelihood ratio that allows for the face's quality, times the odds that such a face has a name
 * at all.
 */
final class Suggestions {

  /** A question is asked if at most so many strangers are as alike: the plain near misses. */
  private static final double MOST_STRANGERS = 0.25;

  /** Or if a yes is this likely, as for a profile: one in a default list of 20 questions. */
  private static final double LEAST_YES = 0.05;

  /** The nearest few people are weighed, since the user may have ruled out the nearest. */
  private static final int NEIGHBORS = 4;

  /**
   * How many of the strangers' standard deviations a perfect face lies closer to its own person
   * than strangers do. Chosen on CFP and LFW.
   */
  private static final double CLEAR_SCORE = 5.5;

  /** That score falls with this power of the finder's confidence. Chosen with it. */
  private static final double CONFIDENCE_POWER = 4;

  /**
   * The distance of the eyes as a share of the face's side: the lower quartile of CFP's frontal
   * faces.
   */
  private static final double FRONTAL_EYES = 0.4;

  /** A person's faces, a group's, or a face alone. */
  private record Unit(Cluster cluster, List<Sighting> faces) {
    boolean isNamed() {
      return faces.get(0).name().isPresent();
    }
  }

  private record Question(Suggestion suggestion, double odds) {
    Path photo() {
      return suggestion.faces().get(0).file();
    }
  }

  private final AlbumSnapshot snapshot;
  private final JoinThresholds thresholds;
  private final List<Sighting> faces;
  private final Map<Path, List<Sighting>> photos;
  private final long namedFaces;

  /** The odds in this album that a photo shows somebody who has a name. */
  private final double firstOdds;

  /** The odds that a face has a name if another in its photo has. */
  private final double furtherOdds;

  /** Takes all of the album's faces. */
  Suggestions(AlbumSnapshot snapshot, List<Sighting> all) {
    this.snapshot = snapshot;
    thresholds = new JoinThresholds(snapshot.likeness());
    faces = Group.distinct(all);
    photos = faces.stream().collect(Collectors.groupingBy(Sighting::file));
    namedFaces = faces.stream().filter(face -> face.name().isPresent()).count();
    List<List<Sighting>> withName = photos.values().stream().filter(Suggestions::hasName).toList();
    // One is added to each count, which is Laplace's rule.
    firstOdds = (withName.size() + 1.0) / (photos.size() - withName.size() + 1);
    furtherOdds =
        (namedFaces - withName.size() + 1.0)
            / (withName.stream().mapToInt(List::size).sum() - namedFaces + 1);
  }

  private static boolean hasName(List<Sighting> photo) {
    return photo.stream().anyMatch(face -> face.name().isPresent());
  }

  /** One for each group or face at most, the best first. */
  List<Suggestion> best() {
    List<Unit> units = units();
    List<Unit> open = units.stream().filter(unit -> !unit.isNamed()).toList();
    List<Unit> groups = open.stream().filter(unit -> unit.faces().size() > 1).toList();
    Map<Long, Question> likeliest = new TreeMap<>();
    Consumer<Question> keep =
        one ->
            likeliest.merge(
                one.suggestion().faces().get(0).id(), one, (a, b) -> b.odds() > a.odds() ? b : a);
    pair(open, units.stream().filter(Unit::isNamed).toList(), keep);
    pair(groups, groups, keep);
    Collection<Question> questions = likeliest.values();
    // The faces of one photo compete: a likely yes for one makes the others bystanders.
    Map<Path, Double> rivals = new HashMap<>();
    questions.forEach(one -> rivals.merge(one.photo(), one.odds(), Double::sum));
    ToDoubleFunction<Question> yes =
        one -> one.odds() / (1 + rivals.getOrDefault(one.photo(), 0.0));
    return questions.stream()
        .filter(
            one ->
                one.suggestion().strangerChance() <= MOST_STRANGERS
                    || yes.applyAsDouble(one) >= LEAST_YES)
        .sorted(
            Comparator.comparingDouble(
                one -> -yes.applyAsDouble(one) * one.suggestion().faces().size()))
        .map(Question::suggestion)
        .toList();
  }

  /** Makes a question of each unit and each of its nearest among the others. */
  private void pair(List<Unit> units, List<Unit> others, Consumer<Question> sink) {
    if (units.isEmpty() || others.isEmpty()) {
      return;
    }
    List<List<Neighbor>> nearest =
        TemplateIndex.of(means(others), IntStream.range(0, others.size()).toArray())
            .nearest(means(units), NEIGHBORS);
    for (int i = 0; i < units.size(); i++) {
      Unit unit = units.get(i);
      nearest.get(i).stream()
          .map(neighbor -> others.get(neighbor.label()))
          .filter(other -> other.isNamed() || precedes(other, unit))
          .filter(other -> unit.cluster().mayJoin(other.cluster(), thresholds))
          .forEach(other -> sink.accept(question(unit, other)));
    }
  }

  private Question question(Unit unit, Unit other) {
    double similarity = unit.cluster().similarity(other.cluster());
    Impostors strangers = snapshot.likeness().impostors();
    double score = (Impostors.closeness(similarity) - strangers.mean()) / strangers.deviation();
    double expected = mean(unit, face -> expectedScore(face.face()));
    // Of two normal distributions with a deviation of 1, around the expected score and around 0.
    double likelihoodRatio = Math.exp(expected * (score - expected / 2));
    double prior =
        other.isNamed()
            ? mean(unit, this::oddsOfAName) * other.faces().size() / namedFaces
            : (double) other.faces().size() / faces.size();
    double chance = snapshot.likeness().strangerChance(similarity, 1);
    // Going through all the names for one face would tire the user, so each no quarters its odds.
    double odds = likelihoodRatio * prior / Math.pow(4, unit.cluster().refusals());
    return new Question(new Suggestion(unit.faces(), other.faces(), chance), odds);
  }

  private static double expectedScore(Face face) {
    List<Point> points = face.landmarks();
    double frontal =
        points.isEmpty() ? 1 : points.get(0).distanceTo(points.get(1)) / face.side() / FRONTAL_EYES;
    return CLEAR_SCORE * Math.pow(face.confidence(), CONFIDENCE_POWER) * Math.min(1, frontal);
  }

  /** In a photo without a name, the faces share its odds by their size and confidence. */
  private double oddsOfAName(Sighting face) {
    List<Sighting> photo = photos.getOrDefault(face.file(), List.of());
    ToDoubleFunction<Sighting> weight =
        one -> 1 + one.face().box().area() * one.face().confidence();
    return hasName(photo)
        ? furtherOdds
        : firstOdds * weight.applyAsDouble(face) / photo.stream().mapToDouble(weight).sum();
  }

  private static double mean(Unit unit, ToDoubleFunction<Sighting> value) {
    return unit.faces().stream().mapToDouble(value).average().orElseThrow();
  }

  /** Of two groups, the smaller is the one that is asked about. */
  private static boolean precedes(Unit one, Unit other) {
    int lead = one.faces().size() - other.faces().size();
    return lead > 0 || (lead == 0 && one.faces().get(0).id() < other.faces().get(0).id());
  }

  /** Without junk, and without the faces alone that may be no faces. */
  private List<Unit> units() {
    Map<Long, Cluster> clusters = new HashMap<>();
    for (Cluster cluster : Cluster.ofGroups(snapshot)) {
      cluster.faces.forEach(face -> clusters.put(face.id(), cluster));
    }
    List<Sighting> signed = faces.stream().filter(face -> clusters.containsKey(face.id())).toList();
    return Stream.concat(
            Group.of(signed).stream().filter(group -> !group.isJunk()).map(Group::faces),
            signed.stream()
                .filter(face -> face.group().isEmpty() && !face.face().isFaint())
                .map(List::of))
        .map(own -> new Unit(Objects.requireNonNull(clusters.get(own.get(0).id())), own))
        .toList();
  }

  private static Matrix means(List<Unit> units) {
    return Cluster.means(units.stream().map(Unit::cluster).toList());
  }
}
