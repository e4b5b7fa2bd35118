package dev.facespace.app;

import dev.facespace.testing.PublicApi;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class PublicApiTest {
  @Test
  void isThatOfTheListing() throws IOException {
    PublicApi.check();
  }
}
