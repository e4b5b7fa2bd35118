package dev.facespace.recipe;

import dev.facespace.image.Size;
import dev.facespace.linalg.Sample;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The numbers that a recipe draws from one face.
 *
 * @param features what the recipe's extractor gave
 * @param thumbnail a few grey pixels of the crop, which the face test reads
 * @param size the crop's size
 */
public record Appearance(Sample features, Sample thumbnail, Size size) {
  /** SHA-256 of the features: the same picture gives the same digest under one recipe. */
  public String digest() {
    return DigestUtils.sha256Hex(features.encode());
  }
}
