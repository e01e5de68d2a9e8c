# Dave Boll's results on Bill Taylor's Slimetrail, which is Zigzag (rec.games.abstract, 18 January 1993).
# A comment gives each of his tables, row by row: W, L and T are the first player's win, loss and tie.
sweeps:
  - name: square
    game: zigzag
    rows: 2..8
    cols: 2..8
    start: all
    where: rows <= cols
    claims:
      - name: The first player wins from every start when a side is even
        when: rows * cols % 2 == 0
        then: outcome == first
        expected: refuted
      - name: On an odd by odd board, wins and losses alternate like a chessboard
        when: rows * cols % 2 == 1
        then: outcome == if((start_row + start_col) % 2 == 1, first, second)
      - name: A draw needs cooperation, so best play never ends in one
        then: outcome != draw
        expected: refuted

  - name: king
    game: zigzag
    grid: king
    rows: 3..4
    cols: 3..5
    start: all
    where: rows <= cols
    claims:
      # *WL WWW LW*
      - name: The king table for 3x3
        when: shape == 3x3
        then: outcome == if(start in ["0,2", "2,0"], second, first)
      # *WWL WWWW LWW*
      - name: The king table for 3x4
        when: shape == 3x4
        then: outcome == if(start in ["0,3", "2,0"], second, first)
      # *WWWL WWWWW LWWW*
      - name: The king table for 3x5
        when: shape == 3x5
        then: outcome == if(start in ["0,4", "2,0"], second, first)
      # *WLW WWWL LWWW WLW*
      - name: The king table for 4x4
        when: shape == 4x4
        then: outcome == if(start in ["0,2", "1,3", "2,0", "3,1"], second, first)
      # *WWWW WWWWW WWWWW WWWW*
      - name: The king table for 4x5
        when: shape == 4x5
        then: outcome == first

  - name: hex
    game: zigzag
    grid: hex
    rows: 4..6
    cols: 4..5
    start: all
    where: shape in [4x4, 4x5, 5x5, 6x4]
    claims:
      # *WTL WWLT TLWW LTW*
      - name: The hex table for 4x4
        when: shape == 4x4
        then: outcome == if(start in ["0,3", "1,2", "2,1", "3,0"], second,
          if(start in ["0,2", "1,3", "2,0", "3,1"], draw, first))
      # *WTWT WWWWW WWWWW WTTW*
      - name: The hex table for 4x5
        when: shape == 4x5
        then: outcome == if(start in ["0,2", "0,4", "3,1", "3,2"], draw, first)
      # *WTWT WWWWW TWWWT WWWWW TWTW*
      - name: The hex table for 5x5
        when: shape == 5x5
        then: outcome == if(start in ["0,2", "0,4", "2,0", "2,4", "4,0", "4,2"], draw, first)
      # *WTL WWLT TLWW WWLT TLWW LTW*
      - name: The hex table for 6x4
        when: shape == 6x4
        then: outcome == if(start in ["0,3", "1,2", "2,1", "3,2", "4,1", "5,0"], second,
          if(start in ["0,2", "1,3", "2,0", "3,3", "4,0", "5,1"], draw, first))

  - name: hex-acute
    game: zigzag
    grid: hex-acute
    rows: 4..5
    cols: 4..5
    start: all
    where: rows <= cols
    claims:
      # *WWW WWWW WWWW WWW*
      - name: The hex-acute table for 4x4
        when: shape == 4x4
        then: outcome == first
      # *WWWW WWWWW WWWWW WWWW*
      - name: The hex-acute table for 4x5
        when: shape == 4x5
        then: outcome == first
      # *WTTT WLTTT TTLTT TTTLW TTTW*
      - name: The hex-acute table for 5x5
        when: shape == 5x5
        then: outcome == if(start in ["1,1", "2,2", "3,3"], second,
          if(start in ["0,1", "1,0", "3,4", "4,3"], first, draw))
