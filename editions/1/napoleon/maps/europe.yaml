title: Europe
inferred: The source lists the coasts. The land borders come from its moves and its sketch maps.
areas: [britain, spain, france, south_france, rhine, italy, prussia, warsaw, austria,
        west_russia, russia, atlantic, baltic, mediterranean]
places:
  - {sea: true, at: [atlantic, baltic, mediterranean]}

  # The home areas. "?" is a value that the source does not give.
  - {at: [britain], home_of: britain, capital: "?",   vp: 6}
  - {at: [spain],   home_of: spain,   capital: "?",   vp: "?"}
  - {at: [france],  home_of: france,  capital: Paris, vp: "?", garrison: 3}
  - {at: [prussia], home_of: prussia, capital: "?",   vp: "?"}
  - {at: [austria], home_of: austria, capital: "?",   vp: "?"}
  - {at: [russia],  home_of: russia,  capital: "?",   vp: "?"}
  - at: [britain, spain, prussia, austria, russia]
    garrison: 2
    assumed: The source gives only the garrison of Paris.

  - {at: [italy, warsaw], bonus: 1}
  - {at: [rhine], bonus: 1, assumed: The source never shows the Rhine's bonus being earned.}
edges:
  # Seas and coasts, as the source lists them.
  - between: [atlantic/baltic, atlantic/mediterranean]
  - between: [baltic/rhine, baltic/prussia, baltic/west_russia, baltic/russia]
  - between: [atlantic/britain, atlantic/spain, atlantic/france, atlantic/south_france,
              atlantic/rhine]
  - between: [mediterranean/spain, mediterranean/france, mediterranean/south_france,
              mediterranean/italy, mediterranean/austria]

  # Land borders that a move in the source crosses, or would cross.
  - along: [spain, south_france, france, rhine, prussia, warsaw]
  - between: [rhine/italy, rhine/austria]

  # Land borders that are drawn, and that the source's routs depend on.
  - along: [south_france, italy, austria, west_russia, prussia]

  # Land borders that are only drawn.
  - between: [prussia/austria, warsaw/austria, warsaw/west_russia, west_russia/russia]
regions:
  bonus_areas: [rhine, italy, warsaw]
