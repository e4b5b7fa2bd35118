package dev.facespace.gallery;

import dev.facespace.internal.Internal;
import dev.facespace.internal.store.Tables;
import dev.facespace.recipe.Member;

/**
 * A likely mistake in a gallery.
 *
 * @param face the face in doubt; for two names, one face of the first
 * @param other the face that it is most like: of the other person, or else of its own
 * @param score their similarity, from -1 to 1
 */
public record Suspicion(Kind kind, Member face, Member other, double score) {
  /** What seems wrong. */
  public enum Kind {
    /** A face is nearer to another person than to the rest of its own. */
    NEARER_TO_ANOTHER,
    /** Two names seem to belong to one person. */
    SAME_PERSON,
    /** A face is like neither its own person nor any other: a stranger, or no face at all. */
    UNLIKE_THE_REST
  }

  /** Whether the user has said that this is right. */
  @Internal
  public boolean isSettled(Tables tables) {
    return kind == Kind.SAME_PERSON
        ? tables.confirmations().areTwo(face.name(), other.name())
        : tables.confirmations().isVouched(face.id());
  }

  /** The mistake and its remedy, in a sentence or two. */
  public String message() {
    return switch (kind) {
      case NEARER_TO_ANOTHER ->
          "Face %d of %s looks more like %s. If it is theirs, move it."
              .formatted(face.id(), face.name(), other.name());
      case SAME_PERSON ->
          "%s and %s look like one person. If they are, merge them."
              .formatted(face.name(), other.name());
      case UNLIKE_THE_REST ->
          "Face %d of %s is unlike their other faces. If it is not theirs, remove it."
              .formatted(face.id(), face.name());
    };
  }
}
