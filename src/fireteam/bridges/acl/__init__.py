"""FIPA-ACL: the string encoding, the ontology of the radio, and a team on TCP."""
