package dev.facespace.gallery;

import dev.facespace.detect.Face;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A face in one of the files that show an album's photo.
 *
 * @param id its number, which is the same in every copy of the photo
 * @param file the photo, as an absolute path
 * @param group its group's number; empty for a face alone
 * @param name who it is, if the user has said so or the gallery knows
 * @param confirmed whether the user has said who it is, so that no later run moves it
 */
public record Sighting(
    long id, Path file, Face face, OptionalInt group, Optional<String> name, boolean confirmed) {}
