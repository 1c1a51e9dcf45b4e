"""Synonym files for Solr, Elasticsearch and OpenSearch."""
