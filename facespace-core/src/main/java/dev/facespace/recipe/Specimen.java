package dev.facespace.recipe;

import dev.facespace.detect.Face;
import dev.facespace.image.Image;

/**
 * A face that was found, cut out and described.
 *
 * @param face where it lies in its picture
 * @param crop the aligned face
 */
public record Specimen(Face face, Image crop, Appearance appearance) {}
