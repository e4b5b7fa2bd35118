package dev.facespace.gallery;

import dev.facespace.internal.Internal;
import dev.facespace.internal.store.Store;
import java.util.Map;
import java.util.Optional;

/**
 * Enrols faces as they arrive. Each is on disk at once, and one undo takes them all back, as far as
 * no other change came between them. Thread-safe.
 */
public final class EnrolmentBatch {
  private final Store store;

  /** The key of the action that the faces so far belong to. */
  private Optional<String> action = Optional.empty();

  @Internal
  public EnrolmentBatch(Gallery gallery) {
    this.store = gallery.store();
  }

  /**
   * Adds a face. Unless it {@code overrules} corrections, one that the user has taken from this
   * name is passed over, and gives nothing.
   */
  @Internal
  public synchronized Optional<Enrolled> add(NewFace face, boolean overrules) {
    return store.enrol(
        action,
        staging -> staging.add(EnrolmentRun.staged(face)),
        tables -> {
          Enrolling enrolling = new Enrolling(tables, note -> {}, Map.of(), overrules);
          Enrolled enrolled = enrolling.run();
          action = tables.lastAction();
          return Optional.of(enrolled).filter(unused -> !enrolling.hasPassedOver());
        });
  }
}
