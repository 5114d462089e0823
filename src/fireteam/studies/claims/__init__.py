"""The papers' claims, each judged from a built-in study's data."""

from fireteam.studies.claims import influence_vectors, shared_perception
from fireteam.studies.claims.claim import Claim
from fireteam.studies.findings import Findings

__all__ = ["Claim", "claims_of"]

_JUDGES = {"shared-perception": shared_perception.claims, "influence-vectors": influence_vectors.claims}


def claims_of(findings: Findings) -> list[Claim]:
    name = findings.study.built_in
    return list(_JUDGES[name](findings)) if name else []
