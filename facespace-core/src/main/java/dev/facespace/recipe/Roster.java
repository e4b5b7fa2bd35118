package dev.facespace.recipe;

import dev.facespace.internal.model.OneFacePerName;
import dev.facespace.internal.names.Labels;
import dev.facespace.internal.threshold.Calibration;
import dev.facespace.internal.threshold.EnrolledPeople;
import dev.facespace.linalg.Matrix;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * People's {@linkplain Template templates} under your own keys, prepared once for any number of
 * questions. Immutable and thread-safe: after a change, ask {@link Likeness#roster} for another.
 *
 * @param <K> the type of your keys
 */
public final class Roster<K> {
  /**
   * A person whom a face may show.
   *
   * @param score the cosine to their nearest template
   */
  public record Match<K>(K person, double score) {}

  /**
   * The answer for one face.
   *
   * @param person the best candidate, if few enough strangers would score as high
   * @param candidates distinct people, best first, whatever the verdict
   * @param strangerChance the share of strangers who would score at least this high against
   *     somebody in the roster
   */
  public record Answer<K>(Optional<K> person, List<Match<K>> candidates, double strangerChance) {
    public Answer {
      candidates = List.copyOf(candidates);
    }
  }

  private final List<K> keys = new ArrayList<>();
  private final Likeness likeness;

  /** Empty if there is nobody. */
  private final Optional<EnrolledPeople> enrolled;

  Roster(Likeness usual, Map<K, ? extends Collection<Template>> people, List<Template> strangers) {
    List<Template> all = new ArrayList<>();
    IntStream.Builder labels = IntStream.builder();
    people.forEach(
        (key, own) -> {
          own.forEach(template -> labels.add(keys.size()));
          if (all.addAll(own)) {
            keys.add(key);
          }
        });
    if (all.isEmpty()) {
      likeness = usual;
      enrolled = Optional.empty();
      return;
    }
    Calibration.BySignature fitted =
        usual
            .calibrator(Labels.sorted(labels.build().toArray()))
            .bySignature(usual.vectors(all), usual.vectors(strangers));
    likeness = usual.with(fitted.source());
    enrolled = Optional.of(fitted.people());
  }

  /**
   * Whose face this is.
   *
   * @throws dev.facespace.FacespaceException if another network or other settings made the template
   */
  public Answer<K> identify(Template face, Query query) {
    return identifyInOnePicture(List.of(face), query).get(0);
  }

  /** An answer for each face of one picture, in which a person is one face as a rule. */
  public List<Answer<K>> identifyInOnePicture(List<Template> faces, Query query) {
    Matrix probes = likeness.vectors(faces);
    if (enrolled.isEmpty()) {
      return Collections.nCopies(faces.size(), new Answer<>(Optional.empty(), List.of(), 1));
    }
    List<EnrolledPeople.NearestPeople> found = enrolled.get().search(probes, query.top());
    List<Optional<OneFacePerName.Claim>> claims =
        found.stream()
            .map(
                one ->
                    Optional.of(
                            new OneFacePerName.Claim(
                                one.best().label(), one.chance(), one.best().distance()))
                        .filter(claim -> claim.chance() <= query.falseAcceptRate()))
            .toList();
    IntPredicate outranked = OneFacePerName.outranked(claims, query);
    return IntStream.range(0, faces.size())
        .mapToObj(i -> answer(found.get(i), claims.get(i).isPresent() && !outranked.test(i)))
        .toList();
  }

  private Answer<K> answer(EnrolledPeople.NearestPeople found, boolean known) {
    List<Match<K>> candidates =
        found.nearest().stream()
            .map(one -> new Match<>(keys.get(one.label()), 1 - one.distance()))
            .toList();
    return new Answer<>(
        known ? Optional.of(candidates.get(0).person()) : Optional.empty(),
        candidates,
        found.chance());
  }

  /**
   * For verifying. A network with no built-in model of strangers has one here, fitted to these
   * people.
   */
  public Likeness likeness() {
    return likeness;
  }
}
