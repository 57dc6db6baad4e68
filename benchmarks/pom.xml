<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.tideline</groupId>
    <artifactId>tideline</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tideline-benchmarks</artifactId>

  <dependencies>
    <dependency>
      <groupId>dev.tideline</groupId>
      <artifactId>tideline-cli</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tideline</groupId>
      <artifactId>tideline-storage</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.tideline</groupId>
      <artifactId>tideline-test-support</artifactId>
    </dependency>
    <dependency>
      <groupId>org.duckdb</groupId>
      <artifactId>duckdb_jdbc</artifactId>
      <version>2.0.0.1</version>
      <scope>runtime</scope>
    </dependency>
    <!-- Silences the libraries, Apache HttpClient's wire log among them. -->
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.17</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
