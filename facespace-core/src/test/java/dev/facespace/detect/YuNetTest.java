package dev.facespace.detect;

import dev.facespace.testing.TestData;
import org.junit.jupiter.api.BeforeEach;

class YuNetTest extends DetectorContract {
  YuNetTest() {
    super(YuNet.standard(), 20);
  }

  @BeforeEach
  void needsItsNetwork() {
    TestData.networks();
  }
}
