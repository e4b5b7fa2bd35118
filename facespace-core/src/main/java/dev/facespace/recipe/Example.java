package dev.facespace.recipe;

import dev.facespace.data.Labelled;

/** A named face to learn from. */
public record Example(Member member, Appearance appearance) {
  /** The face of a named photo, with the view that its list gave. */
  public static Example of(long id, Labelled photo, Appearance appearance) {
    String view = photo.columns().getOrDefault("view", "");
    return new Example(new Member(id, photo.name(), photo.file().toString(), view), appearance);
  }

  public String name() {
    return member.name();
  }
}
