package dev.facespace.recipe;

import java.util.Optional;

/**
 * Who somebody in a gallery is.
 *
 * @param id stays through renames, and is never given to anybody else
 * @param key your own, such as the primary key of your table of users
 */
public record Identity(long id, String name, Optional<String> key) {}
