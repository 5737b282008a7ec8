british:  {kind: Unit, nation: britain}
spanish:  {kind: Unit, nation: spain}
french:   {kind: Unit, nation: france}
prussian: {kind: Unit, nation: prussia}
austrian: {kind: Unit, nation: austria}
russian:  {kind: Unit, nation: russia}
